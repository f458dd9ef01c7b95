/**
 * The work folder beside an output: its lock, the fence against runs that have lost that lock, and
 * the attempts from which a rerun resumes. Read {@link WorkFolder} first.
 */
package tagjoin.pipeline.work;
