/**
 * File access that behaves the same on HDFS and on a local disk: atomic renames, checksums, durable
 * writes and retries. Read {@link Storage} first. {@link RawLocalDisk} replaces Hadoop's local file
 * system.
 */
package tagjoin.storage;
