#include "ui/export/picture.h"

#include "model/display/display_text.h"
#include "model/export/outgoing_graph.h"
#include "storage/io/saved_file.h"
#include "ui/drawing/legend.h"
#include "ui/drawing/renderer.h"

#include <QBuffer>
#include <QImageWriter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace skein {

namespace {

constexpr int pictureDpi = 96;
/// For the crowds of edges that are pixels even in SVG and on paper.
constexpr double finePixelRatio = 2;

bool hasExtension(const QString& path, const char* extension)
{
    return path.endsWith(QLatin1String(extension), Qt::CaseInsensitive);
}

} // namespace

Picture::Picture(const PictureRequest& request)
    : m_scene(Scene::of(request.redaction.masked(request.graph), request.placement, request.diff,
                        request.part ? std::optional(withEdgesAndEnds(*request.graph, *request.part)) : std::nullopt)),
      m_view(request.view), m_title(onOneLine(request.title).trimmed())
{

    if (!request.hasLegend) {
        auto bare = std::make_shared<Scene>(*m_scene);
        bare->legend.clear();
        m_scene = bare;
    }
    m_view.isForExport = true;
    m_view.drag = {};
    // Hinted text is wider or narrower at each size, and would not fill its box when enlarged.
    m_view.font.setHintingPreference(QFont::PreferNoHinting);
    if (request.isFitted) {
        QSizeF& size = m_view.camera.size;
        m_view.selection = {};
        if (size.height() < 4 * titleHeight())
            m_title.clear();
        size.rheight() -= titleHeight();
        if (request.isCropped) {
            const QRectF legend = legendArea(*m_scene, m_view);
            const QSizeF wanted = QSizeF(m_scene->bounds.size().x, m_scene->bounds.size().y) * 1.2;
            const QSizeF room(size.width() - 132 - legend.width(), size.height() - 88);
            const QSizeF drawn = wanted.width() > room.width() || wanted.height() > room.height()
                                     ? wanted.expandedTo({1, 1}).scaled(room, Qt::KeepAspectRatio)
                                     : wanted;
            size = QSizeF((drawn + size - room)
                              .expandedTo({480, std::max(240.0, legend.height() * 1.5)})
                              .boundedTo(size)
                              .toSize());
        }
        m_view.camera = fittedCamera(*m_scene, m_view);
    }
    m_view.coveredAreas = {legendArea(*m_scene, m_view)};
}

bool Picture::suits(const QString& path)
{
    return hasExtension(path, ".png") || hasExtension(path, ".svg") || hasExtension(path, ".pdf");
}

double Picture::titleHeight() const
{
    return m_title.isEmpty() ? 0 : 48;
}

QSizeF Picture::size() const
{
    return m_view.camera.size + QSizeF(0, titleHeight());
}

void Picture::paint(QPainter& painter, double pixelRatio) const
{
    View view = m_view;
    view.pixelRatio = pixelRatio;
    painter.fillRect(QRectF({}, size()), view.colours.background);
    painter.save();
    painter.translate(0, titleHeight());
    Renderer().render(m_scene, view, &painter);
    paintLegend(painter, *m_scene, view);
    painter.restore();
    if (m_title.isEmpty())
        return;
    // Over whatever reaches out of the view.
    const QRectF band(0, 0, size().width(), titleHeight());
    painter.fillRect(band, view.colours.background);
    QFont font = view.font;
    font.setPixelSize(20);
    font.setWeight(QFont::DemiBold);
    const QRectF line = band.adjusted(18, 6, -18, 0);
    const double overflow = QFontMetricsF(font).horizontalAdvance(m_title) / line.width();
    font.setPixelSize(std::clamp(int(20 / std::max(overflow * 1.02, 1.0)), 12, 20));
    painter.setFont(font);
    painter.setPen(view.colours.text);
    painter.drawText(line, Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip,
                     QFontMetricsF(font).elidedText(m_title, Qt::ElideRight, line.width()));
}

QImage Picture::image(double pixelRatio) const
{
    QImage image((size() * pixelRatio).toSize(), QImage::Format_RGB32);
    image.setDevicePixelRatio(pixelRatio);
    QPainter painter(&image);
    paint(painter, pixelRatio);
    painter.end();
    return image;
}

Status Picture::print(QPagedPaintDevice& paper) const
{
    QPainter painter;
    if (!painter.begin(&paper))
        return Error{ErrorCode::Io, QObject::tr("The printer did not take the page.")};
    const double scale = std::min(paper.width() / size().width(), paper.height() / size().height());
    painter.translate((paper.width() - scale * size().width()) / 2, (paper.height() - scale * size().height()) / 2);
    painter.scale(scale, scale);
    painter.setClipRect(QRectF({}, size()));
    painter.setRenderHint(QPainter::LosslessImageRendering);
    paint(painter, finePixelRatio);
    return painter.end() ? Status() : Error{ErrorCode::Io, QObject::tr("The page could not be finished.")};
}

QByteArray Picture::svg() const
{
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(pictureDpi);
    generator.setSize(size().toSize());
    generator.setViewBox(QRectF({}, size()));
    QPainter painter(&generator);
    paint(painter, finePixelRatio);
    painter.end();
    QByteArray text = buffer.data();
    // Qt's name for the font may mean nothing to other programs.
    const auto family = [](const QString& names) { return "font-family=\"" + names.toUtf8() + '"'; };
    text.replace(family(m_view.font.family()),
                 family(QStringLiteral("'%1', sans-serif").arg(QFontInfo(m_view.font).family().toHtmlEscaped())));
    // Qt's releases differ in whether they escape the title, and none minds the two characters that XML forbids here.
    const qsizetype start = text.indexOf("<title>");
    const qsizetype end = text.indexOf("<defs>");
    if (start >= 0 && end > start)
        text.replace(start, end - start, "<title>" + m_title.toHtmlEscaped().toUtf8() + "</title>\n");
    return text.replace("\xef\xbf\xbe", "\xef\xbf\xbd").replace("\xef\xbf\xbf", "\xef\xbf\xbd");
}

QByteArray Picture::pdf() const
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(m_title);
    writer.setCreator(QStringLiteral("Skein"));
    writer.setResolution(pictureDpi);
    writer.setPageLayout(
        {QPageSize(size() * 72 / pictureDpi, QPageSize::Point, {}, QPageSize::ExactMatch), QPageLayout::Portrait, {}});
    return print(writer) ? buffer.data() : QByteArray();
}

Status Picture::save(const QString& path, ProgressSpan progress) const
{
    if (!suits(path))
        return Error{ErrorCode::Unsupported, QObject::tr("The name of a picture must end in .png, .svg or .pdf."),
                     path};
    progress.report(1, 3);
    QByteArray bytes;
    if (hasExtension(path, ".png")) {
        QBuffer buffer(&bytes);
        QImageWriter writer(&buffer, "png");
        writer.setCompression(20);
        if (!writer.write(image(m_view.pixelRatio)))
            bytes.clear();
    } else {
        bytes = hasExtension(path, ".svg") ? svg() : pdf();
    }
    if (bytes.isEmpty())
        return Error{ErrorCode::TooLarge, QObject::tr("The picture could not be made. Try a smaller size."), path};
    SKEIN_TRY(progress.check());
    return saveFile(path, [&](const ByteSink& write) { return write({bytes.data(), size_t(bytes.size())}); });
}

} // namespace skein
