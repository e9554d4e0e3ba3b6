#include "bloomery/patchable_view.hpp"

#include "arithmetic.hpp"
#include "bloomery/filter_view.hpp"
#include "bloomery/static_view.hpp"
#include "format/body.hpp"

namespace bloomery {

constinit const ViewType kPatchableView = viewType<PatchableView>();

bool PatchableView::read(const Settings& settings, Reader& body) {
  StaticView::checkSettings(settings, body);
  if (!prefixes_.read(body)) return false;
  body.require(
      prefixes_.count() <= settings.targetRate * real(uint64_t{1} << prefixes_.precision()),
      "precision");
  exceptions_.read(body);
  return body.finish();
}

}  // namespace bloomery
