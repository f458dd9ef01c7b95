package tagjoin.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.system.support.Drop;
import tagjoin.system.support.Installed;

/**
 * On a disk, parts get the rights that a file made in the output's folder gets. It needs setfacl.
 */
class AccessIT {
  private Drop drop;
  private Installed shell;

  @BeforeEach
  void drop() throws Exception {
    drop = Drop.onDisk().fill(20, "v");
    shell = new Installed(drop.local());
    assumeTrue(
        shell.bash("setfacl --version").exit() == 0, "Access control lists need the package acl");
  }

  private String accessTo(String path) throws Exception {
    return shell.bash("stat -c '%a %g' " + path + " && getfacl -cn " + path).exits(0).out();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mkdir -m 2750 out; chgrp $(id -G | awk '{print $NF}') out",
        "mkdir -m 750 out; setfacl -m u:$UID:rx,d:u:$UID:rx,d:o:rx out",
        "setfacl -m d:u:$UID:rx .; mkdir out; setfacl -b out; chmod 750 out",
        "tagjoin run job.yaml; setfacl -m d:u:$UID:r out; touch left.csv",
        "tagjoin stage ingest job.yaml; tagjoin stage join job.yaml; mkdir out; setfacl -m"
            + " d:u:$UID:r out"
      })
  void partsAreAsIfMadeThereAndEveryFolderIsAsOpenAsTheOutput(String setUp) throws Exception {
    shell.bash("set -e; umask 027; " + setUp + "; touch out/probe").exits(0);
    String folder = accessTo("out");
    String madeThere = accessTo("out/probe");

    shell.bash("rm out/probe; umask 027; tagjoin run job.yaml --replace").exits(0);

    assertThat(List.of(accessTo("out/part-00000.csv"), accessTo("out/_report.json")))
        .containsOnly(madeThere);
    assertThat(
            List.of(
                accessTo("out"), accessTo("out/_unmatched"), accessTo("out/_unmatched/right/left")))
        .containsOnly(folder);
    assertThat(accessTo("out/_rejected/left/_part-00000.txt")).startsWith("600 ");
  }

  @Test
  void newDayGetsTheRightsThatTheTableHandsDownNowThoughAnotherDayIsBlocked() throws Exception {
    shell
        .bash(
            """
            set -e; umask 027; mkdir table; setfacl -m d:u:$UID:rx table; sed 's/100%/0/' job.yaml >strict.yaml
            tagjoin run strict.yaml --out table/mon || true
            setfacl -k table; tagjoin run job.yaml --out table/tue; mkdir table/probe; touch table/probe/part
            """)
        .exits(0);

    assertThat(drop.has("table/_tagjoin/mon")).isTrue();
    assertThat(accessTo("table/tue")).isEqualTo(accessTo("table/probe"));
    assertThat(accessTo("table/tue/part-00000.csv")).isEqualTo(accessTo("table/probe/part"));
  }
}
