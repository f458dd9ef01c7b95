package tagjoin.spec.yaml;

import java.util.List;
import java.util.stream.Stream;
import tagjoin.spec.AsOf;
import tagjoin.spec.Span;

/** Reads a join's {@code as_of}. */
final class AsOfSection {
  private static final List<String> ENDS = List.of("before", "through", "within");
  static final List<String> SETTINGS =
      Stream.concat(Stream.of("left", "from"), ENDS.stream()).toList();

  private AsOfSection() {}

  static AsOf read(Setting entry) {
    Section asOf = entry.section(SETTINGS);
    List<String> ends = ENDS.stream().filter(asOf::has).toList();
    if (ends.size() > 1) {
      asOf.refuse(
          ends.subList(1, ends.size()),
          "cannot go with '" + ends.get(0) + "', since a row has one end");
    }
    return new AsOf(
        asOf.required("left").nonEmptyText(),
        asOf.required("from").nonEmptyText(),
        asOf.read("before", Setting::nonEmptyText),
        asOf.read("through", Setting::nonEmptyText),
        asOf.read("within", s -> s.parsed(Span.WANTED, Span::parseUnsigned)),
        entry.place());
  }
}
