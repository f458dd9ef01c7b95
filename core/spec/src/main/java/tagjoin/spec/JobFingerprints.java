package tagjoin.spec;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tagjoin.common.json.Fingerprint;
import tagjoin.common.json.Json;
import tagjoin.common.json.StoredNames;
import tagjoin.data.text.Notation;
import tagjoin.data.text.TimeZones;
import tagjoin.data.type.ColumnType;

/**
 * The fingerprints of a job that its report stores. A later release compares them with its own, so
 * the same job must always give the same ones.
 */
public final class JobFingerprints {
  /**
   * A new setting needs a name here. It must be null by default, because nulls are left out and so
   * old fingerprints stay the same.
   */
  private static final StoredNames NAMES =
      StoredNames.NONE
          .with(JobSpec.class, "name tables from joins output params dated text catalog")
          .with(
              TableSpec.class,
              "name paths iceberg template settings keep unique where where_without_params"
                  + " keep_filtered checks place")
          .with(TableSpec.Keep.class, "all columns")
          .with(
              TableSettings.class,
              "format columns nulls types amounts csv sheet footer merged_cells apostrophes widths"
                  + " implied_decimals control")
          .with(Width.class, "column characters")
          .with(Control.class, "path template lines")
          .with(
              CsvSettings.class,
              "delimiter quote escape encoding skip_lines skip_rows max_record_bytes max_columns"
                  + " first_row_is_data")
          .with(ColumnType.class, "kind precision scale notation")
          .with(
              Notation.class,
              "pattern first_year decimal thousands zones truncates_fraction currency")
          .with(Amount.class, "name type plus minus negative_if")
          .with(TimeZones.class, "zone abbreviations")
          .with(Footer.class, "lines")
          .with(Unique.class, "by latest nulls place")
          .with(Unique.By.class, "name how")
          .with(Condition.class, "column one_of not empty from before through place")
          .with(
              TableChecks.class,
              "min_rows max_rejected max_dropped max_filtered max_change allows_repeated_files"
                  + " fresh")
          .with(Allowance.class, "amount percent")
          .with(JoinSpec.class, "table type on strategy checks as_of match compare carry place")
          .with(MatchRule.class, "name on near in_order sum listed place")
          .with(MatchRule.Near.class, "left right from through place")
          .with(MatchRule.Sum.class, "left right many within")
          .with(MatchRule.Listed.class, "table left right")
          .with(Carry.class, "days place")
          .with(KeySpec.class, "left right how nulls place")
          .with(KeySpec.KeyColumn.class, "name notation prefix")
          .with(AsOf.class, "left from before through within place")
          .with(Span.class, "amount unit")
          .with(Compare.class, "all except columns cancels_repeats place")
          .with(Compare.Entry.class, "columns within")
          .with(Tolerance.class, "amount percent unit")
          .with(
              JoinChecks.class,
              "max_unmatched_left max_unmatched_right cardinality max_different max_open"
                  + " max_expired")
          .with(OutputSpec.class, "path select skip_same parts iceberg work place")
          .with(IcebergTable.class, "name partition")
          .with(OutputSpec.Selection.class, "column as place")
          .with(PartSettings.class, "format compression delimiter header null_text timestamps");

  private JobFingerprints() {}

  /** Changes with any setting, and with {@code inputs}. An output with another one is stale. */
  public static String ofSettings(JobSpec job, String inputs) {
    JsonArray facts = Json.read(NAMES.write(List.of(job, inputs)), JsonArray.class);
    // In the stored form, a table's settings are flattened into the table's own object.
    JsonArray tables = facts.get(0).getAsJsonObject().getAsJsonArray("tables");
    for (int i = 0; i < tables.size(); i++) {
      JsonObject flat = new JsonObject();
      for (Map.Entry<String, JsonElement> field : tables.get(i).getAsJsonObject().entrySet()) {
        if (field.getKey().equals("settings")) {
          flat.asMap().putAll(field.getValue().getAsJsonObject().asMap());
        } else {
          flat.add(field.getKey(), field.getValue());
        }
      }
      tables.set(i, flat);
    }
    return Fingerprint.ofText(Json.write(facts));
  }

  /** The same on every night of this job, and different for a job that reads other paths. */
  public static String ofSeries(JobSpec job) {
    return NAMES.fingerprint(job.name(), job.tables().stream().map(TableSpec::template).toList());
  }

  /**
   * Changes with any setting that affects the output's columns. It does not depend on parameters.
   */
  public static String ofLayout(JobSpec job) {
    boolean hasTypes = job.output().parts().format().isColumnar();
    List<Object> tables = new ArrayList<>();
    for (TableSpec table : job.tables()) {
      TableSettings own = table.settings();
      tables.add(List.of(table.name(), own.columns(), hasTypes ? own.types() : Map.of()));
      if (own.widths() != null) {
        tables.add(own.widths().stream().map(Width::column).toList());
      }
      own.allAmounts()
          .forEach(amount -> tables.add(List.of(amount.name(), hasTypes ? amount.type() : "")));
    }
    List<Object> joins = new ArrayList<>();
    for (JoinSpec join : job.joins()) {
      List<String> named = Side.BOTH.stream().flatMap(join::namedColumns).toList();
      // Rules merge no keys, so they do not change the columns.
      joins.add(List.of(join.table(), join.type(), join.match() == null ? named : "match"));
    }
    return NAMES.fingerprint(
        tables,
        job.from(),
        joins,
        job.output().select(),
        job.output().parts().format(),
        String.valueOf(job.output().parts().timestamps()));
  }
}
