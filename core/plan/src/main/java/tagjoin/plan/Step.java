package tagjoin.plan;

/**
 * One thing that the join stage does. It reads rows by name, and leaves its own under {@link
 * #name}. The rows that ingest made have their table's name.
 */
public sealed interface Step permits UniqueStep, JoinStep {
  /** No table can have it. */
  String name();

  /** For people. */
  String title();
}
