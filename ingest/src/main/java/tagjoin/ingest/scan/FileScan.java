package tagjoin.ingest.scan;

import tagjoin.ingest.source.SourceFile;

/**
 * One file of a {@link TableScan}.
 *
 * @param shape an index into {@link TableScan#shapes}
 */
public record FileScan(SourceFile file, int shape, Extent extent) {}
