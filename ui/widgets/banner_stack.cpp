#include "ui/widgets/banner_stack.h"

#include "ui/widgets/plain_widgets.h"

#include <QBoxLayout>

namespace skein {

BannerStack::BannerStack(QWidget* parent) : QWidget(parent)
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
}

void BannerStack::post(const QString& topic, const BannerMessage& message)
{
    QStringList shape{QString::number(int(message.tone))};
    for (const auto& button : message.buttons)
        shape << button.first;
    if (const auto shown = m_banners.find(topic);
        shown != m_banners.end() && shown->second.second->property("shape") == shape) {
        // Only the words change, so nothing jumps. The buttons must not depend on them.
        if (std::exchange(shown->second.first, message.text) != message.text) {
            shown->second.second->findChild<QLabel*>()->setText(message.text);
            shown->second.second->show();
        }
        return;
    }
    withdraw(topic);
    const bool isPlain = message.tone <= theme::Tone::Good;
    auto* banner = new QFrame;
    banner->setObjectName("banner." + topic);
    banner->setProperty("shape", shape);
    banner->setProperty("banner", isPlain ? "plain" : message.tone == theme::Tone::Warning ? "warning" : "danger");
    auto* row = new QHBoxLayout(banner);
    row->setContentsMargins(6, 4, 6, 4);
    QToolButton* sign = iconButton("sign", isPlain ? "info" : "warning", isPlain ? tr("Note") : tr("Warning"), [] {});
    sign->setFocusPolicy(Qt::NoFocus);
    sign->setAttribute(Qt::WA_TransparentForMouseEvents);
    row->addWidget(sign);
    row->addWidget(wrappedLabel(message.text), 1);
    for (const auto& [text, run] : message.buttons)
        row->addWidget(pushButton("bannerButton", text, run));
    if (message.canDismiss)
        row->addWidget(iconButton("dismiss", "close", tr("Dismiss"), [banner] { banner->hide(); }));
    layout()->addWidget(banner);
    banner->show();
    m_banners[topic] = {message.text, banner};
}

void BannerStack::withdraw(const QString& topic)
{
    if (const auto shown = m_banners.extract(topic)) {
        shown.mapped().second->hide();
        shown.mapped().second->setObjectName({});
        shown.mapped().second->deleteLater();
    }
}

void BannerStack::withdrawAll()
{
    while (!m_banners.empty())
        withdraw(m_banners.begin()->first);
}

QString BannerStack::textOf(const QString& topic) const
{
    const auto shown = m_banners.find(topic);
    return shown == m_banners.end() || shown->second.second->isHidden() ? QString() : shown->second.first;
}

} // namespace skein
