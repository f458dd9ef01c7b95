package tagjoin.ingest;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import tagjoin.ingest.published.PublishedInputs;
import tagjoin.ingest.scan.ExpectedNames;
import tagjoin.ingest.scan.TableFormat;
import tagjoin.ingest.source.Opener;
import tagjoin.ingest.source.SourceFile;
import tagjoin.runtime.Engine;
import tagjoin.spec.TableSpec;
import tagjoin.storage.InParallel;

/**
 * Sniffs the files of one table. Without a cluster, the cores share a table of many files, as they
 * will when they read it.
 */
record TableSniffer(
    TableSpec table, ExpectedNames expected, PublishedInputs outputs, Engine engine) {
  private static final int FEWEST_FILES_PER_THREAD = 16;

  /** Keeps the order of the files, and throws about the first that cannot be read. */
  List<SniffedFile> sniff(List<SourceFile> files, Opener opener) throws IOException {
    int threads =
        Math.min(engine.resources().parallelTasks(), files.size() / FEWEST_FILES_PER_THREAD);
    return SniffedFile.withoutNullStructs(
        threads < 2 ? inTurn(files, opener) : inParallel(files, threads));
  }

  private List<SniffedFile> inParallel(List<SourceFile> files, int threads) throws IOException {
    int count = files.size();
    List<List<SourceFile>> shares =
        IntStream.range(0, threads)
            .mapToObj(i -> files.subList(i * count / threads, (i + 1) * count / threads))
            .toList();
    return InParallel.map(shares, threads, this::withOwnOpener).stream()
        .flatMap(List::stream)
        .toList();
  }

  private List<SniffedFile> withOwnOpener(List<SourceFile> files) throws IOException {
    try (Opener own = new Opener(engine.conf(), engine.scratch())) {
      return inTurn(files, own);
    }
  }

  private List<SniffedFile> inTurn(List<SourceFile> files, Opener opener) throws IOException {
    TableFormat.Context context =
        new TableFormat.Context(
            table.settings(), table.place(), expected, opener, engine.resources().taskMemory());
    List<SniffedFile> sniffed = new ArrayList<>();
    for (SourceFile file : files) {
      if (Thread.currentThread().isInterrupted()) {
        throw new InterruptedIOException();
      }
      sniffed.add(SniffedFile.of(file, context, outputs));
    }
    return sniffed;
  }
}
