package tagjoin.cli.command;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** {@code --accept}, for the commands that start one night. */
public final class AcceptOption {
  @Option(
      names = "--accept",
      split = ",",
      paramLabel = "CHECK",
      description =
          "Publishes this run even if the named check, such as orders.max_change, fails. The report"
              + " records that it was accepted.")
  private List<String> checks = new ArrayList<>();

  public List<String> checks() {
    return checks;
  }
}
