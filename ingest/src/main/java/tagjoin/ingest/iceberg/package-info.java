/**
 * Reads the data files of an Iceberg table's snapshot, by field id and without their deleted rows.
 * Start with {@link IcebergFormat}.
 */
@NullMarked
package tagjoin.ingest.iceberg;

import org.jspecify.annotations.NullMarked;
