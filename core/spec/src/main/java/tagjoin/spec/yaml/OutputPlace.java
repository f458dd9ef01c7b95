package tagjoin.spec.yaml;

import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import tagjoin.spec.DatedPath;
import tagjoin.spec.IcebergTable;
import tagjoin.spec.Location;

/**
 * Where the output goes, by the job file and the command.
 *
 * @param path see {@link OutputSpec#path}
 * @param dated null unless that path has a date
 * @param iceberg null for a folder
 * @param work the command's, if it has one
 */
record OutputPlace(
    Location path,
    @Nullable DatedPath dated,
    @Nullable IcebergTable iceberg,
    @Nullable Location work) {
  /** {@code out} and {@code work} are those of the command, if it has them. */
  static OutputPlace of(
      Section output, Params params, Path base, @Nullable Location out, @Nullable Location work) {
    Stream.of("path", "work")
        .flatMap(name -> output.optional(name).stream())
        .forEach(params::mention);
    IcebergTable iceberg = IcebergSettings.table(output, params::fill);
    if (iceberg != null && out == null) {
      Function<Function<Setting, String>, Location> path =
          fill -> IcebergSettings.pathOf(output, work, base, fill);
      // Only the partition tells the nights of one table apart.
      Collection<Setting> partition =
          output.read("partition", Setting::entries, Map.<String, Setting>of()).values();
      Optional<DatedPath> dated =
          params.dateIn(
              partition.stream(),
              fill ->
                  path.apply(
                      setting ->
                          partition.contains(setting)
                              ? fill.apply(setting)
                              : params.fill(setting)));
      return new OutputPlace(path.apply(params::fill), dated.orElse(null), iceberg, work);
    }
    if (work != null) {
      throw output
          .whole()
          .wrong(
              "--work is for an Iceberg table. The work for a folder lies beside it, so leave"
                  + " --work out.");
    }
    if (out != null) {
      return new OutputPlace(out, params.dateIn(out).orElse(null), null, null);
    }
    Setting path =
        output
            .optional("path")
            .orElseThrow(
                () ->
                    output
                        .whole()
                        .wrong("The job has no 'output.path'. Add it, or give --out DIR."));
    return new OutputPlace(
        new Location(base, params.fill(path)),
        params.dateIn(Stream.of(path), fill -> new Location(base, fill.apply(path))).orElse(null),
        null,
        null);
  }
}
