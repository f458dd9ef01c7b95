/**
 * Iceberg's library, as both reading a table and committing to one need it. Start with {@link
 * IcebergCatalog}. No class here is loaded unless a job has a catalog.
 */
@NullMarked
package tagjoin.catalog;

import org.jspecify.annotations.NullMarked;
