/**
 * The committer for Iceberg tables, which publishes an output as one snapshot. Read {@link
 * IcebergCommitter} first, then {@link IcebergCommit} for the steps of a commit.
 */
@NullMarked
package tagjoin.pipeline.commit.iceberg;

import org.jspecify.annotations.NullMarked;
