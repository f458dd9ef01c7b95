package tagjoin.validate.findings;

/**
 * What only one kind of join finds, such as the overlaps of an as-of join. Its fields are stored as
 * JSON.
 */
public interface KindFindings {
  /** Adds another task's findings, which are of the same class. */
  void add(KindFindings more);
}
