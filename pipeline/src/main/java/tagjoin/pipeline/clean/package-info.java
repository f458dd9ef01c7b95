/**
 * Removes the work folders that failed or killed runs have left, for {@code tagjoin clean}. Its one
 * class is {@link Cleaner}.
 */
package tagjoin.pipeline.clean;
