package tagjoin.cli.terminal;

/**
 * Collects garbage between two jobs, so that the second reuses the memory of the first one's
 * buffers. That is faster than getting new pages from the system. Only the command does this, since
 * it has its JVM to itself.
 */
final class HeapReuse {
  private static final long WORTH_COLLECTING = 200L << 20;

  private HeapReuse() {}

  static void beforeAJob() {
    if (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory() > WORTH_COLLECTING) {
      System.gc();
    }
  }
}
