package tagjoin.spec;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Every check that a run can make. The job's reader, {@code --accept} and the report's page all
 * take their lists from here.
 */
public enum CheckType {
  COVERAGE(Scope.TABLE, Source.PROOF, "Complete reading of the files of %s"),
  UNIQUE(Scope.TABLE, Source.PROOF, "Verification of the deduplication of %s"),
  MIN_ROWS(Scope.TABLE, Source.SETTING, "Minimum row count of %s"),
  MAX_REJECTED(Scope.TABLE, Source.SETTING, "Limit on malformed rows in %s"),
  MAX_DROPPED(Scope.TABLE, Source.SETTING, "Limit on rows that deduplication removes from %s"),
  MAX_FILTERED(Scope.TABLE, Source.SETTING, "Limit on rows filtered out of %s"),
  MAX_CHANGE(Scope.TABLE, Source.SETTING, "Size of %s compared with earlier runs"),
  REPEATED_FILES(Scope.TABLE, Source.SETTING, "Files of %s delivered twice"),
  FRESH(Scope.TABLE, Source.SETTING, "New data in %s since the last run"),
  FOOTER(Scope.TABLE, Source.BUILT_IN, "Footer line of %s"),

  CONTROL(Scope.TABLE, Source.BUILT_IN, "Control file of %s"),
  OPEN_COLUMNS(Scope.TABLE, Source.BUILT_IN, "Key columns of the rows of %s that have waited"),
  PROOF(Scope.JOIN, Source.PROOF, "Verification of the join with %s"),
  MAX_UNMATCHED_LEFT(Scope.JOIN, Source.SETTING, "Limit on rows with no match in %s"),
  MAX_UNMATCHED_RIGHT(Scope.JOIN, Source.SETTING, "Limit on rows of %s with no match"),
  CARDINALITY(Scope.JOIN, Source.SETTING, "Repeated keys in the join with %s"),
  MAX_DIFFERENT(Scope.JOIN, Source.SETTING, "Limit on rows that differ from their match in %s"),
  CARRY(Scope.JOIN, Source.PROOF, "Verification of the rows that wait for a match in %s"),
  MAX_OPEN(Scope.JOIN, Source.SETTING, "Limit on rows that wait for a match in %s"),
  MAX_EXPIRED(Scope.JOIN, Source.SETTING, "Limit on rows that waited in vain for a match in %s"),
  MATCH_RATE(
      Scope.JOIN, Source.BUILT_IN, "Share of rows with a match in %s, compared with earlier runs"),

  COLUMNS(Scope.OUTPUT, Source.BUILT_IN, "Output columns compared with the last run");

  /** The subject of a check whose scope is the output. */
  public static final String OUTPUT = "output";

  /** What a check is about. A join goes by the name of its right table. */
  public enum Scope {
    TABLE,
    JOIN,
    OUTPUT
  }

  private enum Source {
    /** The job can set it under {@code checks}. */
    SETTING,
    /** It has no entry under {@code checks}. */
    BUILT_IN,
    /** It checks tagjoin's own work, and not the data. */
    PROOF
  }

  private final Scope scope;
  private final Source source;
  private final String title;

  CheckType(Scope scope, Source source, String title) {
    this.scope = scope;
    this.source = source;
    this.title = title;
  }

  public static List<CheckType> allOf(Scope scope) {
    return Arrays.stream(values()).filter(type -> type.scope == scope).toList();
  }

  /** The names that a job may write under the {@code checks} of a table or of a join. */
  public static List<String> settingsOf(Scope scope) {
    return allOf(scope).stream()
        .filter(type -> type.source == Source.SETTING)
        .map(CheckType::toString)
        .toList();
  }

  public boolean isProof() {
    return source == Source.PROOF;
  }

  /** Its name in the report and for {@code --accept}, such as {@code orders.min_rows}. */
  public String nameFor(String subject) {
    return subject + "." + this;
  }

  /** Says what it looks at, for a reader who has not seen the manual. */
  public String titleFor(String subject) {
    return title.replace("%s", subject);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
