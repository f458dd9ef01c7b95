package tagjoin.spec;

import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;
import tagjoin.common.message.FileLine;

/**
 * The job's {@code catalog}. It may hold secrets, so it must never be stored or sent to a task.
 *
 * @param properties Iceberg's own, as the job file has them
 * @param base the folder that a relative warehouse or SQLite file starts from
 */
public record CatalogSpec(Map<String, String> properties, Path base, FileLine place) {
  /**
   * Before a property's name, this gives the Hadoop setting that may hold it in place of the job
   * file.
   */
  public static final String HADOOP_PREFIX = "tagjoin.catalog.";

  public static final String WITHHELD = "(withheld)";

  private static final Pattern SECRET_NAME =
      Pattern.compile(
          "(?i).*(password|secret|sas-token|token-type:|connection-string).*|.*(pwd|token|credentials?|key|authorization|cookie)");

  /** A URI may hold a password as a parameter, or after the user's name. */
  private static final Pattern SECRET_VALUE =
      Pattern.compile("(?i)(password|pwd|secret|token)\\w*=|//[^/@]*:[^/@]*@|:thin:[^@]+/[^@]+@");

  public static boolean isSecret(String name, String value) {
    return SECRET_NAME.matcher(name).matches() || SECRET_VALUE.matcher(value).find();
  }

  @Override
  public String toString() {
    return "the catalog at " + place;
  }
}
