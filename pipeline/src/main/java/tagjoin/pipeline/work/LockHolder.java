package tagjoin.pipeline.work;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import tagjoin.common.message.Causes;
import tagjoin.common.message.TagjoinException;

/** Who holds a work folder. {@code token} differs for every lock that is ever taken. */
record LockHolder(String user, String host, long pid, String since, String token) {
  static LockHolder thisProcess() {
    return new LockHolder(
        System.getProperty("user.name"),
        thisHost(),
        ProcessHandle.current().pid(),
        Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
        UUID.randomUUID().toString());
  }

  boolean isKnownToBeDead() {
    return thisHost().equals(host) && ProcessHandle.of(pid).isEmpty();
  }

  private static String thisHost() {
    try {
      return InetAddress.getLocalHost().getHostName();
    } catch (UnknownHostException e) {
      throw TagjoinException.broken(
          "Hadoop needs this machine's name to resolve: %s. Add it to /etc/hosts.",
          Causes.asMessage(e));
    }
  }

  @Override
  public String toString() {
    return user + "'s process " + pid + " on " + host + ", since " + since;
  }
}
