package tagjoin.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.runtime.task.InputItem;

class ClusterDefaultsTest {
  private static final long GB = 1L << 30;
  private final Configuration site = new JobConf();

  @ParameterizedTest
  @CsvSource({
    "1, 0, mapreduce.job.name, any, true",
    "1, 1, mapreduce.job.name, any, true",
    "2, 1, mapreduce.job.name, any, false",
    "1, 2, mapreduce.job.name, any, false",
    "1, 1, mapreduce.job.ubertask.enable, false, false",
    "1, 1, yarn.app.mapreduce.am.command-opts, -Xmx256m, false"
  })
  void onlyASmallJobThatFitsItsMasterRunsThere(
      int maps, int reducers, String name, String value, boolean uber) {
    site.set(name, value);
    MapReduceJob.Reduce reduce = reducers == 0 ? null : new MapReduceJob.Reduce(null, reducers, 1);
    MapReduceJob job =
        new MapReduceJob(
            "test", "", null, Collections.nCopies(maps, List.<InputItem>of()), reduce, List.of());

    assertThat(new ClusterDefaults(site).choosesUberMode(job)).isEqualTo(uber);
  }

  @Test
  void sitesOwnSettingsStayInForce() {
    site.set(MRJobConfig.MR_AM_TO_RM_HEARTBEAT_INTERVAL_MS, "1000");
    site.set(MRJobConfig.JOB_UBERTASK_MAXBYTES, "5");
    site.set(MRJobConfig.MR_AM_COMMAND_OPTS, "-XX:TieredStopAtLevel=4");
    Configuration job = new Configuration(site);

    new ClusterDefaults(site).applyTo(job, true);

    assertThat(job.get(MRJobConfig.MR_AM_TO_RM_HEARTBEAT_INTERVAL_MS)).isEqualTo("1000");
    assertThat(job.get(MRJobConfig.JOB_UBERTASK_MAXBYTES)).isEqualTo("5");
    assertThat(job.get(MRJobConfig.COMPLETED_MAPS_FOR_REDUCE_SLOWSTART)).isEqualTo("0.9");
    assertThat(new ClusterDefaults(site).masterOptions(0)).endsWith("-XX:TieredStopAtLevel=4");
  }

  @Test
  void largeJobSpreadsOverTheCluster() {
    Resources cluster = new Resources(0, 1 << 28, null, null);

    assertThat(cluster.bytesPerTask(2 * GB, 1)).isGreaterThan(2 * GB);
    assertThat(cluster.bytesPerTask(1000 * GB, 1)).isBetween(GB, GB + 1);
    assertThat(cluster.reducersFor(1000 * GB)).isEqualTo(1000);
  }
}
