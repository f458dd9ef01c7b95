/**
 * Maps Parquet's types and values to tagjoin's, including the calendars and time zones of Hive and
 * Spark. Read {@link ParquetTypes} first, then {@link WriterTimes}.
 */
package tagjoin.formats.parquet.schema;
