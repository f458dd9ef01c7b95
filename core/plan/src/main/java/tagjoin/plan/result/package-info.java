/**
 * What the stages hand each other: the records in their manifests, and the encodings of rows that
 * they set aside. Start with {@code IngestResult} and {@code JoinResult}.
 */
package tagjoin.plan.result;
