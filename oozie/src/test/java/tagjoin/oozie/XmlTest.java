package tagjoin.oozie;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.StringReader;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import tagjoin.spec.Stage;

class XmlTest {
  /** The schema is loaded by URL, so that its include resolves inside oozie-client's jar. */
  private static void validate(String xsd, String xml) throws Exception {
    SchemaFactory.newDefaultInstance()
        .newSchema(XmlTest.class.getResource(xsd))
        .newValidator()
        .validate(new StreamSource(new StringReader(xml)));
  }

  private static String at(String xml, String xpath) throws Exception {
    Document document =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(new InputSource(new StringReader(xml)));
    return XPathFactory.newDefaultInstance().newXPath().evaluate(xpath, document);
  }

  @Test
  void workflowIsValidAndChainsTheStagesInOrder() throws Exception {
    String workflow = XmlTemplates.workflow(false);
    validate("/oozie-workflow-1.0.xsd", workflow);
    assertThatThrownBy(
            () -> validate("/oozie-workflow-1.0.xsd", workflow.replace("<ok ", "<fine ")))
        .isInstanceOf(SAXException.class);

    String next = at(workflow, "//start/@to");
    for (Stage stage : Stage.values()) {
      String action = "//action[@name='" + next + "']";
      assertThat(List.of(next, at(workflow, action + "/java/arg[1]")))
          .containsOnly(stage.toString());
      assertThat(at(workflow, action + "/error/@to")).isEqualTo(at(workflow, "//kill/@name"));
      assertThat(at(workflow, action + "/@retry-max")).isEqualTo("0");
      next = at(workflow, action + "/ok/@to");
    }
    assertThat(next).isEqualTo(at(workflow, "//end/@name"));
  }

  @Test
  void coordinatorIsValidForAnyNumberOfInputs() throws Exception {
    String folderAndFile = XmlTemplates.coordinator(List.of(false, true), false);
    assertThat(at(folderAndFile, "normalize-space(//dataset[@name='input1'])"))
        .isEqualTo("${input1} ${doneFlag}");
    assertThat(at(folderAndFile, "normalize-space(//dataset[@name='input2'])"))
        .isEqualTo("${input2}");
    for (List<Boolean> inputs :
        List.of(List.<Boolean>of(), List.of(false), List.of(false, true, false))) {
      String coordinator = XmlTemplates.coordinator(inputs, false);
      validate("/oozie-coordinator-0.5.xsd", coordinator);

      assertThat(at(coordinator, "count(//data-in)")).isEqualTo(Integer.toString(inputs.size()));
      assertThat(at(coordinator, "//data-out/@nocleanup")).isEqualTo("true");
    }
  }

  @Test
  void mailLiesOnTheWayFromEveryStageToTheKillNode() throws Exception {
    String workflow = XmlTemplates.workflow(true);

    assertThat(at(workflow, "count(//action[java]/error[@to='notify'])")).isEqualTo("4");
    assertThat(at(workflow, "//action[@name='notify']/ok/@to")).isEqualTo("fail");
    assertThat(at(XmlTemplates.coordinator(List.of(), true), "count(//action/*)")).isEqualTo("2");
  }
}
