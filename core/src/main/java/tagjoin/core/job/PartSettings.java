package tagjoin.core.job;

/** How the output's part files are written. The last three are for CSV. */
public record PartSettings(
    FileFormat format, Compression compression, char delimiter, boolean header, String nullText) {
  public static final PartSettings PLAIN_CSV =
      new PartSettings(FileFormat.CSV, Compression.NONE, ',', true, "");
}
