/**
 * What map tasks send to reducers: the key of every shuffle, and the batching of rows into blocks.
 * Start with {@code TaggedKey}, then {@code BucketWriter}.
 */
package tagjoin.runtime.shuffle;
