package cbench.harness.load;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import cbench.harness.BadUsage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads certificates and keys as OpenSSL writes them. Errors name the option that gave them. */
public final class Pem {
  private static final Pattern CERTIFICATE = Pattern.compile("BEGIN CERTIFICATE-----([^-]*)");
  private static final Pattern KEY = Pattern.compile("BEGIN (RSA |EC )?PRIVATE KEY-----([^-]*)");
  private static final int INTEGER = 0x02;
  private static final int OCTET_STRING = 0x04;
  private static final int SEQUENCE = 0x30;

  private Pem() {}

  static String read(String option, Path file) {
    try {
      return Files.readString(file, ISO_8859_1);
    } catch (IOException _) {
      throw new BadUsage(option + ": cannot read the file " + file);
    }
  }

  public static List<X509Certificate> certificates(String option, String text) {
    var certificates = new ArrayList<X509Certificate>();
    try {
      var factory = CertificateFactory.getInstance("X.509");
      for (Matcher block = CERTIFICATE.matcher(text); block.find(); ) {
        var bytes = new ByteArrayInputStream(Base64.getMimeDecoder().decode(block.group(1)));
        certificates.add((X509Certificate) factory.generateCertificate(bytes));
      }
    } catch (CertificateException | IllegalArgumentException _) {
      throw new BadUsage(option + ": a certificate in the file is damaged");
    }
    if (certificates.isEmpty()) {
      throw new BadUsage(option + ": the file has no certificate in PEM form (BEGIN CERTIFICATE)");
    }
    return certificates;
  }

  /** Returns the key in {@code text}, which must be the one that belongs to {@code pair}. */
  static PrivateKey privateKey(String text, PublicKey pair) {
    if (text.contains("ENCRYPTED")) {
      throw new BadUsage("key: it is encrypted; 'openssl pkey -in FILE -out NEW' decrypts it");
    }
    Matcher block = KEY.matcher(text);
    if (!block.find()) {
      throw new BadUsage("key: cert needs its private key in PEM form (BEGIN PRIVATE KEY)");
    }
    try {
      byte[] bytes = Base64.getMimeDecoder().decode(block.group(2));
      var spec = new PKCS8EncodedKeySpec(block.group(1) == null ? bytes : pkcs8(bytes, pair));
      PrivateKey key = KeyFactory.getInstance(pair.getAlgorithm()).generatePrivate(spec);
      if (belongTogether(key, pair)) {
        return key;
      }
    } catch (GeneralSecurityException | IllegalArgumentException _) {
      // A key of another algorithm cannot be told from a damaged one.
    }
    throw new BadUsage("key: it does not belong to the first certificate of cert, or is damaged");
  }

  private static boolean belongTogether(PrivateKey key, PublicKey pair)
      throws GeneralSecurityException {
    var signature =
        Signature.getInstance(
            switch (pair.getAlgorithm()) {
              case "RSA", "RSASSA-PSS" -> "SHA256withRSA";
              case "EC" -> "SHA256withECDSA";
              default -> pair.getAlgorithm();
            });
    signature.initSign(key);
    signature.update((byte) 0);
    byte[] signed = signature.sign();
    signature.initVerify(pair);
    signature.update((byte) 0);
    return signature.verify(signed);
  }

  /**
   * Wraps a traditional RSA or EC key in the only form that the JDK reads (RFC 5208): a sequence of
   * the version, the algorithm and the key. The algorithm is the first element of the public key.
   */
  private static byte[] pkcs8(byte[] key, PublicKey pair) {
    byte[] info = pair.getEncoded();
    int start = info[1] < 0 ? 2 + (info[1] & 0x7F) : 2;
    byte[] algorithm = Arrays.copyOfRange(info, start, start + 2 + info[start + 1]);
    return der(SEQUENCE, der(INTEGER, new byte[1]), algorithm, der(OCTET_STRING, key));
  }

  private static byte[] der(int tag, byte[]... parts) {
    int length = Stream.of(parts).mapToInt(part -> part.length).sum();
    var element = new ByteArrayOutputStream();
    element.write(tag);
    if (length > 0xFF) {
      element.write(0x82);
      element.write(length >> 8);
    } else if (length > 0x7F) {
      element.write(0x81);
    }
    element.write(length);
    Stream.of(parts).forEach(element::writeBytes);
    return element.toByteArray();
  }
}
