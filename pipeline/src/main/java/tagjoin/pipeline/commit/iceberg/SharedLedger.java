package tagjoin.pipeline.commit.iceberg;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import tagjoin.catalog.IcebergCatalog;
import tagjoin.spec.CatalogSpec;

/**
 * The {@link Ledger} of a job's table, which the committers of all its nights share. So a run
 * decides everything on one state of the table, and its commit checks that state.
 */
final class SharedLedger {
  private final CatalogSpec catalog;
  private final String table;
  private final Configuration conf;
  private @Nullable Ledger seen;

  SharedLedger(CatalogSpec catalog, String table, Configuration conf) {
    this.catalog = catalog;
    this.table = table;
    this.conf = conf;
  }

  IcebergCatalog connect() throws IOException {
    return new IcebergCatalog(catalog, conf);
  }

  /** Asks the catalog the first time, and after {@link #forget}. */
  Ledger get() throws IOException {
    if (seen == null) {
      try (IcebergCatalog connection = connect()) {
        seen = Ledger.of(connection, table);
      }
    }
    return seen;
  }

  void forget() {
    seen = null;
  }

  /** After a commit, so that the run can end well even if the catalog no longer answers. */
  void set(Ledger committed) {
    seen = committed;
  }
}
