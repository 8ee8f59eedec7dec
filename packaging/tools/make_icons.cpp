// Draws the application's icon in the forms that the three desktops want.

#include <QBuffer>
#include <QDataStream>
#include <QDir>
#include <QImage>
#include <QPainter>
#include <QSaveFile>
#include <QSvgRenderer>

#include <array>
#include <cstdio>

namespace {

QByteArray png(QSvgRenderer& drawing, int side)
{
    QImage image(side, side, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    drawing.render(&painter);
    painter.end();
    QBuffer bytes;
    image.save(&bytes, "PNG");
    return bytes.data();
}

QByteArray windowsIcon(QSvgRenderer& drawing)
{
    constexpr std::array sides = {16, 24, 32, 48, 64, 256};
    constexpr qsizetype picturesStart = 6 + 16 * sides.size();
    QByteArray directory;
    QByteArray pictures;
    QDataStream out(&directory, QIODevice::WriteOnly);
    out.setByteOrder(QDataStream::LittleEndian);
    out << quint16(0) << quint16(1) << quint16(sides.size());
    for (const int side : sides) {
        const QByteArray picture = png(drawing, side);
        // Width and height, where 0 means 256; no palette; one plane of 32 bits; length and place.
        out << quint8(side) << quint8(side) << quint16(0) << quint16(1) << quint16(32) << quint32(picture.size())
            << quint32(picturesStart + pictures.size());
        pictures += picture;
    }
    return directory + pictures;
}

QByteArray chunk(const char* type, const QByteArray& content)
{
    QByteArray length;
    QDataStream(&length, QIODevice::WriteOnly) << quint32(8 + content.size());
    return type + length + content;
}

QByteArray macIcon(QSvgRenderer& drawing)
{
    QByteArray pictures;
    for (const auto& [type, side] :
         {std::pair{"ic11", 32}, {"ic12", 64}, {"ic07", 128}, {"ic08", 256}, {"ic09", 512}, {"ic10", 1024}})
        pictures += chunk(type, png(drawing, side));
    return chunk("icns", pictures);
}

bool save(const QString& path, const QByteArray& bytes)
{
    QDir().mkpath(QFileInfo(path).path());
    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size() && file.commit())
        return true;
    std::fprintf(stderr, "%s: %s\n", qPrintable(path), qPrintable(file.errorString()));
    return false;
}

} // namespace

int main(int argc, char** argv)
{
    if (argc != 3) {
        std::fputs("Usage: skein-make-icons SVG FOLDER\n", stderr);
        return 2;
    }
    QSvgRenderer drawing(QFile::decodeName(argv[1]));
    const QString folder = QFile::decodeName(argv[2]);
    bool isSaved = drawing.isValid() && save(folder + "/skein.ico", windowsIcon(drawing)) &&
                   save(folder + "/skein.icns", macIcon(drawing));
    for (const int side : {16, 24, 32, 48, 64, 128, 256})
        isSaved = isSaved && save(folder + QString("/hicolor/%1x%1/apps/skein.png").arg(side), png(drawing, side));
    return isSaved ? 0 : 1;
}
