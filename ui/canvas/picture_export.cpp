#include "ui/canvas/picture_export.h"

#include "ui/canvas/legend.h"
#include "ui/canvas/renderer.h"

#include <QImageWriter>
#include <QSaveFile>

namespace skein {

Status exportPicture(const ScenePtr& scene, View view, const QString& path)
{
    if (!path.endsWith(u".png", Qt::CaseInsensitive))
        return Error{ErrorCode::Unsupported, QObject::tr("Pictures are saved as PNG, so the name must end in .png."),
                     path};
    view.isForExport = true;
    view.coveredAreas = {legendArea(*scene, view)};
    QImage image = Renderer().render(scene, view).image;
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    paintLegend(painter, *scene, view);
    painter.end();

    QSaveFile file(path);
    QImageWriter writer(&file, "png");
    writer.setCompression(20);
    if (!file.open(QIODevice::WriteOnly) || !writer.write(image) || !file.commit())
        return Error{ErrorCode::Io, file.errorString() + u'.', path};
    return {};
}

} // namespace skein
