/**
 * Adapts Hadoop's mappers and reducers to plain classes, and carries their input and their results.
 * Start with {@code ItemMapper}, {@code GroupReducer} and {@code Task}.
 */
package tagjoin.runtime.task;
