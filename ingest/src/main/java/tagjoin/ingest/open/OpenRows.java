package tagjoin.ingest.open;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.key.KeyPart;
import tagjoin.data.row.Projection;
import tagjoin.data.type.Column;
import tagjoin.data.type.NameIndex;
import tagjoin.formats.receipt.Receipts;
import tagjoin.ingest.listing.InputFile;
import tagjoin.plan.ColumnSources;
import tagjoin.plan.JoinStep;
import tagjoin.plan.Plan;
import tagjoin.plan.carry.OpenIndex;
import tagjoin.plan.carry.OpenIndex.OpenColumn;
import tagjoin.plan.column.ColumnMapping;
import tagjoin.plan.result.Check;
import tagjoin.spec.CheckType;
import tagjoin.spec.Side;
import tagjoin.storage.FormatVersion;
import tagjoin.storage.Storage;
import tagjoin.storage.StoredFile;

/**
 * The open rows of the night before, with their columns matched by name to those of one of
 * tonight's tables.
 *
 * @param columns those of tonight's files
 */
public record OpenRows(
    Side side, String table, List<Column> columns, NightBefore before, OpenIndex index) {

  /** Reads the index. Throws unless every file is there, and may be read. */
  public static OpenRows of(
      Side side, String table, List<Column> columns, NightBefore before, Configuration conf)
      throws IOException {
    String digest = OpenIndex.digestOf(side, before.digest());
    // A night without carry has no open rows, and one without match has none on the right.
    if (before.nights() == 0
        || (side == Side.RIGHT && digest.isEmpty() && before.files(side).isEmpty())) {
      return new OpenRows(
          side,
          table,
          columns,
          before,
          new OpenIndex(FormatVersion.CURRENT, 0, 0, List.of(), List.of()));
    }
    FileSystem fs = Storage.of(before.folder(), conf);
    // Ingest checks the rows as it reads them. If the report counts none, it reads nothing.
    for (StoredFile file : before.files(side)) {
      checkFile(fs, file, digest.isEmpty() || file.path().equals(OpenIndex.fileOf(side)), before);
    }
    Path file = Storage.child(before.folder(), OpenIndex.fileOf(side));
    OpenIndex index =
        FormatVersion.read(file, fs.exists(file) ? Storage.readText(fs, file) : "", OpenIndex.class)
            .filter(found -> found.digest().equals(digest))
            .orElseThrow(
                () ->
                    before.damaged(
                        OpenIndex.fileOf(side) + " is not the one that the report describes"));
    return new OpenRows(side, table, columns, before, index);
  }

  /**
   * Throws if a job with {@code carry} also reads open rows as files of a table whose rows wait.
   */
  public static void refuseAsInput(List<InputFile> files) {
    for (InputFile file : files) {
      if (Side.BOTH.stream()
          .anyMatch(
              side -> file.path().getParent().toString().endsWith("/" + Receipts.open(side)))) {
        throw TagjoinException.wrongJob(
            "%s has open rows, which 'carry' brings by itself, so they would be published twice."
                + " Take it out of the table's path.",
            file.name());
      }
    }
  }

  /** The checksums of files with rows are left to the tasks that read them. */
  private static void checkFile(FileSystem fs, StoredFile file, boolean readNow, NightBefore before)
      throws IOException {
    Path path = file.in(before.folder());
    FileStatus status =
        Storage.status(fs, path).orElseThrow(() -> before.damaged(file.path() + " is missing"));
    try {
      fs.open(path).close();
    } catch (AccessControlException | AccessDeniedException | FileNotFoundException denied) {
      throw TagjoinException.unfitData(
              "The open rows of %s cannot be brought, since you may not read %s. Run the job as its"
                  + " owner, %s, or redo that night: %s",
              before.night(), Storage.show(path), status.getOwner(), before.redo())
          .because(denied);
    }

    if (status.getLen() != file.bytes() || (readNow && !file.isIntactIn(fs, before.folder()))) {
      throw before.damaged(file.path() + " does not have the size and checksum in the report");
    }
  }

  /**
   * The columns that tonight's files lack, and that some open row may have. They stay with the open
   * rows, in case the files have them again. One goes when the last row that had it has left.
   */
  public List<OpenColumn> lackedTonight() {
    Set<Integer> matched = sourcesOf(columns).boxed().collect(Collectors.toSet());
    return IntStream.range(0, index.columns().size())
        .filter(i -> index.rows() > 0 && !matched.contains(i))
        .mapToObj(index.columns()::get)
        .filter(column -> column.lastNight().compareTo(index.sources().get(0).since()) >= 0)
        .toList();
  }

  /** For each of {@code wanted}, its position in the open rows or {@link Projection#NULL}. */
  IntStream sourcesOf(List<Column> wanted) {
    NameIndex stored = new NameIndex(index.columns().stream().map(OpenColumn::name).toList());
    return wanted.stream()
        .map(column -> stored.find(column.name()))
        .mapToInt(found -> found.size() == 1 ? found.get(0) : Projection.NULL);
  }

  /** The positions of tonight's columns that some open rows never had. */
  private List<Integer> neverHad() {
    if (index.rows() == 0) {
      return List.of();
    }
    int[] sources = sourcesOf(columns).toArray();
    String youngest = index.sources().get(index.sources().size() - 1).since();
    return IntStream.range(0, sources.length)
        .filter(
            i ->
                sources[i] == Projection.NULL
                    || index.columns().get(sources[i]).lastNight().compareTo(youngest) < 0)
        .boxed()
        .toList();
  }

  public Optional<Message> warning() {
    return Optional.of(neverHad())
        .filter(lacking -> !lacking.isEmpty())
        .map(lacking -> Message.of("%s, which will be null for them.", lack(lacking)));
  }

  /**
   * Fails if the open rows lack a column that decides what they match, since they never would. It
   * also fails if the output takes a column that they seem to have under its old name.
   */
  public Optional<Check> checkColumns(Plan plan) {
    List<Integer> keys = new ArrayList<>(neverHad());
    keys.retainAll(keyColumns(plan).toList());
    List<Integer> written = new ArrayList<>(neverHad());
    written.retainAll(writtenColumns(plan).toList());
    List<String> goneTonight =
        lackedTonight().stream()
            .filter(column -> column.lastNight().equals(before.night()))
            .map(OpenColumn::name)
            .toList();
    if (keys.isEmpty() && (written.isEmpty() || goneTonight.isEmpty())) {
      return Optional.empty();
    }
    Message finding =
        Message.of(
            "%s, and %s. If a column was renamed, keep its old name until those rows have left:"
                + " list the table's 'columns', with skip_lines: 1 for the header. To go on with"
                + " null there, add --accept %s.",
            lack(keys.isEmpty() ? written : keys),
            keys.isEmpty()
                ? Message.of("tonight's files no longer have %s", Message.names(goneTonight))
                : Message.of("the job uses that as a key"),
            Phrases.forShell(CheckType.OPEN_COLUMNS.nameFor(table)));
    return Optional.of(new Check(CheckType.OPEN_COLUMNS, table, false, finding));
  }

  private Stream<Integer> writtenColumns(Plan plan) {
    return plan.last().mappings().stream()
        .map(mapping -> side.pick(mapping.left(), mapping.right()))
        .filter(column -> column != ColumnMapping.NONE)
        .flatMap(column -> ColumnSources.of(plan.joins(), plan.last(), side, column))
        .filter(source -> source.table().equals(table))
        .map(ColumnSources.Source::column);
  }

  private Stream<Integer> keyColumns(Plan plan) {
    List<JoinStep> steps = plan.joins();
    return Stream.concat(
        plan.uniqueOf(table).stream()
            .flatMap(
                unique ->
                    unique.by().isEmpty()
                        ? IntStream.range(0, columns.size()).boxed()
                        : unique.by().stream().map(KeyPart::column)),
        steps.stream()
            .flatMap(
                step ->
                    Stream.concat(
                            step.input(side).key().stream().map(KeyPart::column),
                            step.kind().otherColumns(side).boxed())
                        .flatMap(column -> ColumnSources.of(steps, step, side, column)))
            .filter(source -> source.table().equals(table))
            .map(ColumnSources.Source::column));
  }

  private Message lack(List<Integer> positions) {
    return Message.of(
        "Open rows of '%s' that are brought from %s do not have %s",
        table,
        before.night(),
        Message.names(positions.stream().map(i -> columns.get(i).name()).toList()));
  }
}
