/**
 * Runs a job from start to end: it locks the work folder, runs the stages that are not up to date,
 * enforces the checks and publishes. Read {@link Pipeline} first, then {@code Stages}.
 */
package tagjoin.pipeline;
