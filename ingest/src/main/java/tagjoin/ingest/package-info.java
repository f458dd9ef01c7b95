/**
 * The first stage of a run, which turns each table's files into rows and rejected records. Start
 * with {@link SniffedInputs}, which infers the schemas in the driver, and then read {@link
 * IngestStage}, which runs the map-only job.
 */
package tagjoin.ingest;
