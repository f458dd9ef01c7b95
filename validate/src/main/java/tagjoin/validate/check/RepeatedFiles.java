package tagjoin.validate.check;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.SettingChange;
import tagjoin.plan.result.Check;
import tagjoin.plan.result.IngestedTable.FileRead;
import tagjoin.plan.result.RecordsDigest;
import tagjoin.spec.CheckType;
import tagjoin.spec.TableSpec;

/** Finds a file that a table has twice tonight, whose rows would all count double. */
public final class RepeatedFiles {
  private RepeatedFiles() {}

  static Optional<Check> check(TableSpec spec, List<FileRead> files) {
    if (files.size() < 2 || spec.unique() != null || spec.checks().allowsRepeatedFiles() != null) {
      return Optional.empty();
    }

    Map<Map<String, String>, KnownFiles> byPartition = new HashMap<>();
    List<String> pairs = new ArrayList<>();
    for (FileRead file : files) {
      if (file.rows() > 0) {
        RecordsDigest records = requireNonNull(file.records());
        KnownFiles known =
            byPartition.computeIfAbsent(file.partitions(), first -> new KnownFiles());
        known
            .find(records)
            .map(same -> same.name() + " and " + file.name() + " have the same rows" + same.limit())
            .ifPresent(pairs::add);
        known.add(records, file.name());
      }
    }
    if (pairs.isEmpty()) {
      Message found = Message.of("No two of its %,d files are the same.", files.size());
      return Optional.of(new Check(CheckType.REPEATED_FILES, spec.name(), true, found));
    }
    String more =
        pairs.size() == 1
            ? ""
            : ", and there are " + Phrases.count(pairs.size() - 1, "more such file");
    return Optional.of(
        failed(
            spec,
            Message.of(
                "%s, so '%s' would have them twice%s. Remove one.",
                pairs.get(0), spec.name(), more)));
  }

  /** Returns the failed check. Its finding ends with how to allow the files. */
  public static Check failed(TableSpec table, Message finding) {
    Message ifRight =
        Message.of(
            "If that is right, add --accept %s, or for every run %s.",
            Phrases.forShell(CheckType.REPEATED_FILES.nameFor(table.name())),
            SettingChange.ofTable("checks.repeated_files", "allow").after("set"));
    return new Check(
        CheckType.REPEATED_FILES,
        table.name(),
        false,
        Message.of("%s %s", finding, ifRight.about(table.name())));
  }
}
