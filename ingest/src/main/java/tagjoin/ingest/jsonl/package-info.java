/**
 * Reads JSON Lines, which has one object on each line. The first lines give the columns, unless the
 * table declares them. Start with {@link JsonlFormat}.
 */
package tagjoin.ingest.jsonl;
