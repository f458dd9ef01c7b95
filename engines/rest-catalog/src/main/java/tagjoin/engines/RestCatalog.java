package tagjoin.engines;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.rest.RESTCatalogAdapter;
import org.apache.iceberg.rest.RESTCatalogServlet;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.ee10.servlet.ServletHolder;
import org.eclipse.jetty.server.Server;

/**
 * Serves a catalog on loopback to those who have its token. Its arguments are the port, the token,
 * the warehouse, and any Hadoop settings as NAME=VALUE.
 *
 * <p>{@code POST /lose/request} makes it answer the next commit to a table with 504, as a gateway
 * would. After {@code POST /lose/answer} it first makes that commit. After {@code POST
 * /lose/conflict} it makes it and answers 409, as if the request had come twice.
 */
@SuppressWarnings("serial")
public final class RestCatalog extends RESTCatalogServlet {
  private final String token;
  private final AtomicReference<String> loses = new AtomicReference<>("");

  private RestCatalog(Catalog catalog, String token) {
    super(new RESTCatalogAdapter(catalog));
    this.token = token;
  }

  public static void main(String[] args) throws Exception {
    Configuration conf = new Configuration();
    Arrays.stream(args)
        .skip(3)
        .map(setting -> setting.split("=", 2))
        .forEach(setting -> conf.set(setting[0], setting[1]));
    Catalog catalog =
        CatalogUtil.buildIcebergCatalog(
            "rest",
            Map.of(
                "type",
                "jdbc",
                "uri",
                "jdbc:sqlite:catalog.db",
                "clients",
                "1",
                "jdbc.schema-version",
                "V1",
                "warehouse",
                args[2]),
            conf);
    ServletContextHandler context = new ServletContextHandler();
    context.addServlet(new ServletHolder(new RestCatalog(catalog, args[1])), "/*");
    Server server =
        new Server(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[0])));
    server.setHandler(context);
    server.start();
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    if (admits(request, response)) {
      super.doGet(request, response);
    }
  }

  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    String path = request.getRequestURI();
    if (path.startsWith("/lose/")) {
      loses.set(path);
      return;
    }
    if (!admits(request, response)) {
      return;
    }
    String lost = path.matches(".*/tables/[^/]+") ? loses.getAndSet("") : "";
    if (lost.isEmpty()) {
      super.doPost(request, response);
      return;
    }
    if (!lost.endsWith("request")) {
      super.doPost(
          request,
          new HttpServletResponseWrapper(response) {
            @Override
            public PrintWriter getWriter() {
              return new PrintWriter(Writer.nullWriter());
            }
          });
    }
    response.setStatus(
        lost.endsWith("conflict")
            ? HttpServletResponse.SC_CONFLICT
            : HttpServletResponse.SC_GATEWAY_TIMEOUT);
  }

  private boolean admits(HttpServletRequest request, HttpServletResponse response) {
    boolean hasToken = ("Bearer " + token).equals(request.getHeader("Authorization"));
    if (!hasToken) {
      response.setStatus(HttpServletResponse.SC_UNAUTHORIZED);
    }
    return hasToken;
  }
}
