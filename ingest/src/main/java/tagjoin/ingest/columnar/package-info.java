/** What the readers of Parquet and of ORC share, since both give batches of typed columns. */
package tagjoin.ingest.columnar;
