from functions.http.app import lambda_handler
from functions.http.owner import Owner, owner_router
from shared.catalog import editing
from shared.catalog.edits import NewPackage, PackageEdit
from shared.catalog.offer import Package

router = owner_router("/packages")


@router.post("", status_code=201)
def add_package(owner: Owner, new: NewPackage) -> Package:
    return editing.add_package(owner, new)


@router.patch("/{package_id}")
def edit_package(owner: Owner, package_id: str, edit: PackageEdit) -> Package:
    return editing.edit_package(owner, package_id, edit)


@router.delete("/{package_id}")
def delete_package(owner: Owner, package_id: str) -> Package:
    return editing.delete_package(owner, package_id)


handler = lambda_handler(router)
