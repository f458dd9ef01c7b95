/**
 * What all input formats share: splits, the fate of each record, type checks, and the proof that
 * each file was read exactly once. Start with {@link TableFormat}, which each format implements,
 * and then read {@link RecordRouter}.
 */
package tagjoin.ingest.scan;
