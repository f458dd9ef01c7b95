/**
 * Writes the Hive DDL for an output, or says which settings would make Hive misread it. Read {@link
 * HiveTable} first.
 */
package tagjoin.pipeline.hive;
