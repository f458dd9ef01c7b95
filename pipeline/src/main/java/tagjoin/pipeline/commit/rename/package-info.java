/**
 * The committer for local disks and HDFS, which publishes an output by renaming its folder. Read
 * {@link RenameCommitter} first, then {@link RenameCommit} for the steps of a commit.
 */
package tagjoin.pipeline.commit.rename;
