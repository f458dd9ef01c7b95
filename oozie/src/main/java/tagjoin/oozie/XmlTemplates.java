package tagjoin.oozie;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;

/**
 * Renders {@code workflow.xml} and {@code coordinator.xml} from their Mustache templates. It only
 * chooses which elements they have. Paths, addresses and all other text from a user reach Oozie as
 * properties, and are never written into these files.
 */
final class XmlTemplates {
  private XmlTemplates() {}

  static String workflow(boolean notify) throws IOException {
    return render(
        "workflow.xml",
        Map.of(
            "notify",
            notify,
            "onError",
            notify ? "notify" : "fail",
            "afterPublish",
            notify ? "warned" : "end"));
  }

  /** {@code isFile} says for each dated input whether it is one file, which has no done flag. */
  static String coordinator(List<Boolean> isFile, boolean sla) throws IOException {
    List<?> inputs = isFile.stream().map(file -> Map.of("isFile", file)).toList();
    return render(
        "coordinator.xml", Map.of("inputs", inputs, "hasInputs", !inputs.isEmpty(), "sla", sla));
  }

  private static String render(String name, Map<String, ?> model) throws IOException {
    String template = IOUtils.toString(requireNonNull(XmlTemplates.class.getResource(name)), UTF_8);
    return Mustache.compiler().compile(template).execute(model);
  }
}
