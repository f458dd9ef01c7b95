package tagjoin.ingest.scan;

import org.jspecify.annotations.Nullable;
import tagjoin.ingest.published.PublishedFile;
import tagjoin.ingest.source.SourceFile;

/**
 * One file of a {@link TableScan}.
 *
 * @param shape an index into {@link TableScan#shapes}
 * @param published null unless the file is in one of tagjoin's outputs
 */
public record FileScan(
    SourceFile file, int shape, RecordRange range, @Nullable PublishedFile published) {}
