package tagjoin.system.engines;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import tagjoin.system.support.Sandbox;

/** A real S3 server on loopback, and the settings under which hadoop-aws reaches only that. */
record S3Server(Process process, Map<String, String> settings) implements AutoCloseable {
  static final String SECRET = "fs.s3a.secret.key";

  static S3Server start() throws Exception {
    int port = Servers.freePort();
    Path home = Sandbox.folder("s3");
    Files.writeString(
        home.resolve("settings"),
        """
        s3proxy.endpoint=http://127.0.0.1:%d
        s3proxy.authorization=aws-v2-or-v4
        s3proxy.identity=tagjoin
        s3proxy.credential=only-for-this-test
        s3proxy.ignore-unknown-headers=true
        jclouds.provider=transient
        """
            .formatted(port));

    return new S3Server(
        Servers.start(
            Engines.java(
                "s3-server",
                "org.gaul.s3proxy.Main",
                "--properties",
                home.resolve("settings").toString()),
            port),
        Map.of(
            "fs.s3a.endpoint",
            "http://127.0.0.1:" + port,
            "fs.s3a.endpoint.region",
            "us-east-1",
            "fs.s3a.path.style.access",
            "true",
            "fs.s3a.aws.credentials.provider",
            "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
            "fs.s3a.access.key",
            "tagjoin",
            SECRET,
            "only-for-this-test",
            "fs.s3a.retry.limit",
            "1",
            "fs.s3a.attempts.maximum",
            "1"));
  }

  /** Makes a bucket, if there is none, with the files under a folder. */
  void upload(String bucket, Path folder) throws Exception {
    assertThat(
            Engines.java(
                    "s3-connector",
                    "tagjoin.engines.S3Upload",
                    settings.get("fs.s3a.endpoint"),
                    settings.get("fs.s3a.access.key"),
                    settings.get(SECRET),
                    bucket,
                    folder.toString())
                .start()
                .waitFor())
        .isZero();
  }

  String[] withSettings(String... words) {
    return Stream.concat(
            Arrays.stream(words), settings.entrySet().stream().map(setting -> "-D" + setting))
        .toArray(String[]::new);
  }

  @Override
  public void close() {
    process.destroy();
  }
}
