package tagjoin.validate.check;

import java.util.List;
import java.util.stream.Stream;
import tagjoin.core.job.Allowance;
import tagjoin.core.job.TableSpec;
import tagjoin.core.message.Message;
import tagjoin.core.message.Words;
import tagjoin.core.plan.Filter;
import tagjoin.core.result.Check;
import tagjoin.core.result.Sifted;

/** Applies a table's limits on what {@code unique} and {@code where} take out. */
record SiftJudge(TableSpec spec, Sifted sifted) {
  List<Check> checks() {
    return Stream.concat(
            Stream.ofNullable(spec.checks().maxDropped())
                .map(
                    most ->
                        check("dropped", "unique", most, sifted.dropped().count(), sifted.all())),
            Stream.ofNullable(spec.checks().maxFiltered())
                .map(
                    most ->
                        check(
                            "filtered",
                            "where",
                            most,
                            sifted.filtered().count(),
                            sifted.all() - sifted.dropped().count())))
        .toList();
  }

  private Check check(String fate, String setting, Allowance most, long rows, long outOf) {
    boolean passed = most.allows(rows, outOf);
    Message found =
        Message.of(
            "'%s' %s %,d of %s of '%s'%s, and max_%s is %s.",
            setting,
            fate,
            rows,
            Words.count(outOf, "row"),
            spec.name(),
            most.shareOf(rows, outOf),
            fate,
            most);
    return new Check(
        spec.name() + ".max_" + fate,
        passed,
        passed
            ? found
            : Message.of(
                "%s: %s Check the drop and '%s', or raise it.", spec.place(), found, setting));
  }

  /** A value that no row has is often misspelt, and then the test does nothing or takes all. */
  Stream<Message> warnings() {
    return spec.conditions().stream()
        .flatMap(
            condition -> {
              List<String> unseen =
                  condition.listed().stream()
                      .filter(
                          value ->
                              !sifted.seen().contains(new Filter.Listed(condition.column(), value)))
                      .map(Words::quoted)
                      .toList();
              return unseen.isEmpty() || sifted.all() == 0
                  ? Stream.of()
                  : Stream.of(
                      Message.of(
                          "%s: No row of '%s' has %s in '%s', which 'where' lists. Check the"
                              + " spelling; case counts.",
                          condition.place(),
                          spec.name(),
                          Message.ofKeys(Words.some(unseen)),
                          condition.column()));
            });
  }
}
