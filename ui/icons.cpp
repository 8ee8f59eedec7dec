#include "ui/icons.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace skein {
namespace {

class TintedIcon : public QIconEngine {
public:
    TintedIcon(QString name, QPalette::ColorRole role, std::optional<theme::Tone> tone = {})
        : m_name(std::move(name)), m_role(role), m_tone(tone)
    {
    }

    QIconEngine* clone() const override { return new TintedIcon(m_name, m_role, m_tone); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override
    {
        const int side = std::min(rect.width(), rect.height());
        QRect square(0, 0, side, side);
        square.moveCenter(rect.center());
        painter->drawPixmap(square, pixmap(square.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State) override
    {
        const QString colour = m_tone
                                   ? theme::colourOf(*m_tone).name()
                                   : QApplication::palette()
                                         .color(mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active, m_role)
                                         .name();
        const QString key = m_name + colour + QString::number(size.width());
        QPixmap result;
        if (QPixmapCache::find(key, &result))
            return result;
        QFile file(":/icons/" + m_name + ".svg");
        if (!file.open(QIODevice::ReadOnly))
            qFatal("There is no icon called %s", qPrintable(m_name));
        result = QPixmap(size);
        result.fill(Qt::transparent);
        QPainter painter(&result);
        QSvgRenderer(file.readAll().replace("currentColor", colour.toLatin1())).render(&painter);
        painter.end();
        QPixmapCache::insert(key, result);
        return result;
    }

    QList<QSize> availableSizes(QIcon::Mode, QIcon::State) override { return {{32, 32}, {128, 128}}; }

private:
    QString m_name;
    QPalette::ColorRole m_role;
    std::optional<theme::Tone> m_tone;
};

} // namespace

QIcon icon(const QString& name, QPalette::ColorRole role)
{
    return QIcon(new TintedIcon(name, role));
}

QIcon icon(const QString& name, theme::Tone tone)
{
    return QIcon(new TintedIcon(name, QPalette::WindowText, tone));
}

QIcon applicationIcon()
{
    return icon(QStringLiteral("skein"));
}

} // namespace skein
