package tagjoin.cli.command;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.hadoop.security.UserGroupInformation;
import tagjoin.common.message.TagjoinException;

/**
 * Logs in a user id that has no line in /etc/passwd, as under {@code docker --user} and OpenShift.
 * Hadoop's own login asks the system for the name, and fails without one.
 */
public final class NamelessUser {
  private NamelessUser() {}

  /**
   * Call it before Hadoop or the Oozie client asks who the user is. It leaves a user with a name
   * alone.
   */
  public static void logIn() {
    if (new UnixSystem().getUsername() != null) {
      return;
    }
    String id = userId();
    // Java has "?" here, and gives the id as the owner of this user's files.
    System.setProperty("user.name", id);
    if (!UserGroupInformation.isSecurityEnabled()) {
      String name =
          Objects.requireNonNullElse(
              System.getenv("HADOOP_USER_NAME"), System.getProperty("HADOOP_USER_NAME", id));
      UserGroupInformation.setLoginUser(UserGroupInformation.createRemoteUser(name));
      return;
    }
    try {
      UserGroupInformation unused = UserGroupInformation.getLoginUser();
    } catch (IOException e) {
      throw TagjoinException.broken(
              "Hadoop's Kerberos login needs a name for the user id %s. Nothing was run. Add a line"
                  + " for it to /etc/passwd.",
              id)
          .because(e);
    }
  }

  /** {@link UnixSystem#getUid} can be 0 for such a user. */
  private static String userId() {
    try {
      return Files.getOwner(Path.of("/proc/self")).getName();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
