/**
 * The model of a job: immutable records that mirror the settings of a job file. Read {@link
 * JobSpec} first. {@code tagjoin.spec.yaml} builds the model, and {@link JobFingerprints} hashes
 * it.
 */
package tagjoin.spec;
