/**
 * Shortcuts for a job whose tasks all run in this process: shared broadcast tables and an in-memory
 * shuffle. Start with {@code LocalJob}.
 */
package tagjoin.runtime.local;
