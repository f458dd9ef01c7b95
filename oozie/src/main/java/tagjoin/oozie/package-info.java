/**
 * The client behind {@code tagjoin oozie}. Read {@link Deployer} first: it writes a job's
 * application folder. {@link Schedule} prepares a coordinator, and {@link Workflows} and {@link
 * Coordinators} follow and rerun what has been started.
 */
package tagjoin.oozie;
