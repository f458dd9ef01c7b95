package tagjoin.engines;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.http.apache.ApacheHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * {@code ENDPOINT ID SECRET BUCKET FOLDER} puts a folder's files in a bucket, as their sender
 * would.
 */
public final class S3Upload {
  private S3Upload() {}

  public static void main(String[] args) throws IOException {
    String bucket = args[3];
    Path folder = Path.of(args[4]);
    try (S3Client s3 =
            S3Client.builder()
                .httpClientBuilder(ApacheHttpClient.builder())
                .endpointOverride(URI.create(args[0]))
                .region(Region.US_EAST_1)
                .forcePathStyle(true)
                .credentialsProvider(
                    StaticCredentialsProvider.create(AwsBasicCredentials.create(args[1], args[2])))
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .build();
        Stream<Path> files = Files.walk(folder)) {
      if (s3.listBuckets().buckets().stream().noneMatch(known -> known.name().equals(bucket))) {
        s3.createBucket(request -> request.bucket(bucket));
      }
      files
          .filter(Files::isRegularFile)
          .forEach(
              file ->
                  s3.putObject(
                      request -> request.bucket(bucket).key(folder.relativize(file).toString()),
                      file));
    }
  }
}
