package tagjoin.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tagjoin.runtime.task.InputItem;
import tagjoin.runtime.task.ItemMapper;
import tagjoin.storage.Attempt;
import tagjoin.storage.Storage;

class JobSetupTest {
  @Test
  void clusterGetsNoDefaultsForItsConnectorsAndShowsNoSecret(@TempDir Path folder)
      throws IOException {
    Configuration conf = new JobConf();
    conf.set("fs.s3a.secret.key", "hush");
    conf.set("tagjoin.catalog.token", "hush");
    conf.set(YarnConfiguration.RM_HOSTNAME, "rm.example.com");
    MapReduceJob spec =
        new MapReduceJob("test", "", Idle.class, List.of(List.of()), null, List.of());

    Configuration sent =
        new JobSetup(conf, new Resources(0, 1 << 28, null, null), false, false)
            .jobFor(spec, new Attempt(Storage.local(folder), "a"))
            .getConfiguration();

    assertThat(conf.get("fs.s3a.connection.timeout")).isNotNull();
    assertThat(sent.getPropsWithPrefix("fs.s3a.")).containsOnlyKeys("secret.key");
    assertThat(sent.get("tagjoin.catalog.token")).isNull();
    assertThat(sent.getStrings(MRJobConfig.MR_JOB_REDACTED_PROPERTIES))
        .contains("fs.s3a.secret.key");
    assertThat(sent.get(YarnConfiguration.RM_ADDRESS)).isEqualTo("rm.example.com:8032");
  }

  private abstract static class Idle extends ItemMapper<InputItem> {
    Idle() {
      super(InputItem.class);
    }
  }
}
