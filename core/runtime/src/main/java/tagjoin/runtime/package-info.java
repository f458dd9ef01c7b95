/**
 * Runs MapReduce jobs in this process or on YARN, and sizes their tasks and buffers. Start with
 * {@code Engine}, then {@code Resources}.
 */
package tagjoin.runtime;
