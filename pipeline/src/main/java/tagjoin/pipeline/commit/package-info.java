/**
 * The contract for publishing an output atomically, and for finding published ones. Read {@link
 * Committer} first. The tests in {@code CommitterContract} check an implementation against it.
 */
package tagjoin.pipeline.commit;
