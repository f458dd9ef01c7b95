package tagjoin.ingest.listing;

import java.util.List;

/**
 * The files that a table's {@code path} means, in order of their names.
 *
 * @param skipped what a folder or glob held besides, each with the reason
 */
public record TableFiles(List<InputFile> files, List<String> skipped) {}
