package tagjoin.engines;

import java.nio.file.Path;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.security.HadoopThriftAuthBridge;
import org.apache.hadoop.hive.metastore.txn.TxnDbUtil;

/** Serves Hive's metastore on the port that is its argument, with the tables that locks need. */
public final class Metastore {
  private Metastore() {}

  public static void main(String[] args) throws Throwable {
    HiveConf conf = HiveShell.settings(Path.of("").toAbsolutePath());
    TxnDbUtil.prepDb(conf);
    HiveMetaStore.startMetaStore(
        Integer.parseInt(args[0]), HadoopThriftAuthBridge.getBridge(), conf);
  }
}
