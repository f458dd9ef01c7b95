package tagjoin.spec.yaml;

import java.util.List;
import tagjoin.data.key.How;
import tagjoin.spec.KeyNulls;
import tagjoin.spec.Unique;

/** Reads a table's {@code unique}. */
final class UniqueSection {
  static final List<String> SETTINGS = List.of("by", "latest", "nulls");

  private UniqueSection() {}

  static Unique read(Setting entry) {
    if (entry.is("rows")) {
      return new Unique(List.of(), null, null, entry.place());
    }
    if (!entry.isMapping()) {
      throw entry.wrong(
          "'unique' takes rows, or a mapping such as {by: [id]} or {by: [id], latest:"
              + " updated_at}.");
    }
    Section unique = entry.section(SETTINGS);
    Setting by = unique.required("by");
    if (by.items().isEmpty()) {
      throw by.wrong("'by' is empty. List the columns that identify a row, or write unique: rows.");
    }
    return new Unique(
        by.items().stream().map(UniqueSection::by).toList(),
        unique.read("latest", Setting::nonEmptyText),
        unique.read("nulls", s -> s.choice(KeyNulls.class)),
        entry.place());
  }

  /** Reads NAME or NAME:HOW. A colon is part of the name unless a way to compare follows it. */
  private static Unique.By by(Setting column) {
    if (!column.isText()) {
      throw column.wrong("Each entry of 'by' is NAME or NAME:HOW. A mapping is not allowed here.");
    }
    String[] parts = column.nonEmptyText().split(":", 2);
    boolean hasHow =
        parts.length == 2 && (parts[1].startsWith("ignore-") || How.parse(parts[1]).isPresent());
    return hasHow
        ? new Unique.By(parts[0].strip(), JoinSection.how(column, parts[1]))
        : new Unique.By(column.text(), null);
  }
}
